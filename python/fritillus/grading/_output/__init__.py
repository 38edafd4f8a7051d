"""Pages, spreadsheets, and the folders that they go in. Students' text stays text in all."""
