"""War: raising, moving and resting armies, and their battles."""
