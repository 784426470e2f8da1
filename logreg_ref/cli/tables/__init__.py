"""From a file as people save it to rows and labels: grid, layout, header, dataset."""
