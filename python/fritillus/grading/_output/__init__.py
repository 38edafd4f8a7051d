"""Reports as text, web pages, gradebook files and JSON. Students' text stays text in all."""
