"""A class's download from a course system or a folder, sorted into students."""
