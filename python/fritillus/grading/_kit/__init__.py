"""What only the students' `check.py` needs: its command line, and answers with no solver."""
