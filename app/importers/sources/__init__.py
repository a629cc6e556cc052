"""Each kind of file as sheets: lines of cells, whatever those cells turn out to mean."""
