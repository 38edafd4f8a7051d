"""One student's files: reading them safely, and finding the program among them."""
