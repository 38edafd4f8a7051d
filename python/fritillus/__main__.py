"""`python -m fritillus` is the `fritillus` command."""

from fritillus.cli import main

if __name__ == "__main__":
    main()
