"""All that decides a grade and explains it, for any problem and any way to run a program."""
