"""Internal. Draws boards as SVG pictures, and as PDF worksheets and books."""
