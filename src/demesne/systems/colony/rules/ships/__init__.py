"""Ships: what is bought for them, their voyages, and their landing."""
