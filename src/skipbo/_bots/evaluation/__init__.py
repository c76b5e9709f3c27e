"""From a position to each side's chance of winning."""
