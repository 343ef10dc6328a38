"""Magic's mana: costs, lands, coloured sources and the curve."""
