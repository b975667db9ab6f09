"""What to do in a position, and in the draft: candidates, judged by games played out."""
