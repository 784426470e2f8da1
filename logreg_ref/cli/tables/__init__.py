"""From a file as people save it to rows and labels: grid, then header, then dataset."""
