"""What all features share and none owns. The engine uses errors, files, matching, page and words, which are pure."""
