"""What a laptop keeps: settings, games in progress, finished games and kept words."""
