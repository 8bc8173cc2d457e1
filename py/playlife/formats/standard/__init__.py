"""The file formats that Life programs share, such as RLE and macrocell."""
