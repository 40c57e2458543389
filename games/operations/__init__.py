"""For the site's operator: health, metrics, backup and restore."""
