"""What a teacher hands out or uploads: an assignment to start from, a kit, a judge package."""
