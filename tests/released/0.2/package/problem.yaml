name: "LCR"
uuid: bbd563f2-9f52-57af-8909-13ee38bb0b0f
source: ICPC East Central North America 2008
# The statement and the programs are Fritillus's own, under its MIT license.
license: permission
rights_owner: The Fritillus authors
limits:
  memory: 256
  output: 1
validation: custom

# Tells Fritillus which files are as it wrote them: 6271388c f0c22d6c 23a7a43e 3146d634 db11aebc 3a1bfd65 7d128214 e1fd50a3 3fe72c28 16eebf13 a6b4be78 3787f9b1 e6232d3c 3af28b4c 1899480f 63b3f4d4 a00ad787 a1b0588b ba4a696a abbc8c87 6fe90c97 e1c787a8 024b9823 07eeddf1 d1b77278 fec81597 98bf438c 3889bd15 a81c346a 692b2a66 0cf1ccf2 10c246cb 25d0ee71 6c6b0db6 10294aed e030d416 d9a29bb9 a1f37adc 5519cbac 63ded51e 5c36fc48 7fe07033 430f6e7a e67ab64d f019ed82 6d419d56 08f9ba57 f85e7e9f 07984aa6 48fa18b3 91d854ce 73bb812b d5810a8b 67a03443 5b681eca e5c98b09 ca430cef 0c303988 8908ca7d ac925ced 93761359 824fd3ee 276b8491 6b74e93a 8b4b1139 ad77d2f9 6b0bdb52 efb2f5ad bcbade94 618ae67e 511d2801 f54c9b09 9eb1dfa4 9e86ddbe 494badca 5512e26f 87a27628
