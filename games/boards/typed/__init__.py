"""Actions as people write them, in a reply or in the page's box."""
