site_name: Fritillus
site_description: Two contest dice games in Python, with exact odds, strategies and a grader
site_dir: dist/site
repo_url: !ENV [REPOSITORY_URL, null]
edit_uri: ""
use_directory_urls: false
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  icon:
    logo: material/dice-multiple
  favicon: images/board.svg
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3
      # GitHub's anchors, so that a link works in both places.
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

hooks: [manual/pages.py]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            extensions: [manual/docstrings.py]
            allow_inspection: false
            docstring_options: {warn_missing_types: false}
            docstring_section_style: list
            filters: ["!^_", "!^TYPE_CHECKING$"]
            inherited_members: true
            members_order: source
            group_by_category: false
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
            show_symbol_type_heading: true
            line_length: 80

nav:
  - Overview: index.md
  - install.md
  - Guides:
      - teachers.md
      - students.md
      - analysts.md
      - contributors.md
  - The games:
      - Rules: rules.md
      - Solving: solving.md
      - LCR odds: lcr-odds.md
      - LCR Wild: lcr-wild.md
      - The Scripta game: scripta-game.md
      - Strategies: strategies.md
      - Analysis: scripta-analysis.md
      - Networks: strategies-learning.md
      - Strength: strategies-strength.md
      - Jupyter: jupyter.md
      - In a browser: browser.md
  - Grading:
      - Assignments: grading.md
      - Cases and mistakes: grading-cases.md
      - Downloads and imports: grading-class.md
      - Reviewing: grading-review.md
      - The sandbox: grading-sandbox.md
      - Your own problem: grading-own-problems.md
      - pytest and Gradescope: grading-pytest.md
      - Competitions: grading-strategies.md
  - API:
      - Conventions and commands: api.md
      - lcr: api/lcr.md
      - scripta: api/scripta.md
      - grading: api/grading.md
      - display: api/display.md
  - The project:
      - benchmarks.md
      - architecture.md
      - changelog.md
