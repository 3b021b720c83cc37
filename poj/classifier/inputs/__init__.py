"""From texts to what the parts take: preprocessing, the vocabulary and feature extraction."""
