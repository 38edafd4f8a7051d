"""Reading what students hand in: files, folders, zips and whole class downloads."""
