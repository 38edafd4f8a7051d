from tests.released.releases import RELEASES

# A release's assignments have test files of their own.
collect_ignore = list(RELEASES)
