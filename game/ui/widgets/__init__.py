"""Controls that work by mouse and by keyboard."""
