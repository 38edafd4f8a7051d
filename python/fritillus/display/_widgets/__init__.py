"""The widgets. Python draws every picture, and the page only shows it and reports clicks."""
