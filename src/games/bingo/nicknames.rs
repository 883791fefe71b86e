//! What a British caller traditionally says before each of the 90 numbers.

use super::card::Ball;

#[rustfmt::skip]
const NICKNAMES: [&str; 90] = [
    "Kelly's eye", "One little duck", "Cup of tea",
    "Knock at the door", "Man alive", "Half a dozen",
    "Lucky seven", "Garden gate", "Doctor's orders",
    "Cock and hen", "Legs eleven", "One dozen",
    "Unlucky for some", "Valentine's Day", "Young and keen",
    "Sweet sixteen", "Dancing queen", "Coming of age",
    "Goodbye teens", "One score", "Key of the door",
    "Two little ducks", "Thee and me", "Two dozen",
    "Duck and dive", "Half a crown", "Gateway to heaven",
    "In a state", "Rise and shine", "Burlington Bertie",
    "Get up and run", "Buckle my shoe", "All the threes",
    "Ask for more", "Jump and jive", "Three dozen",
    "More than eleven", "Christmas cake", "The steps",
    "Life begins", "Time for fun", "Winnie the Pooh",
    "Down on your knees", "All the fours", "Halfway there",
    "Up to tricks", "Four and seven", "Four dozen",
    "PC forty-nine", "Half a century", "Tweak of the thumb",
    "Weeks in a year", "Stuck in the tree", "Clean the floor",
    "Snakes alive", "Was she worth it?", "Heinz varieties",
    "Make them wait", "The Brighton line", "Five dozen",
    "Baker's bun", "Tickety-boo", "Tickle me",
    "Almost retired", "Old age pension", "Clickety-click",
    "Stairway to heaven", "Saving grace", "Either way up",
    "Three score and ten", "Bang on the drum", "Six dozen",
    "Queen bee", "Hit the floor", "Strive and strive",
    "Trombones", "Sunset Strip", "Heaven's gate",
    "One more time", "Eight and blank", "Stop and run",
    "Straight on through", "Time for tea", "Seven dozen",
    "Staying alive", "Between the sticks", "Torquay in Devon",
    "All the eights", "Nearly there", "Top of the shop",
];

pub fn nickname(ball: Ball) -> &'static str {
    NICKNAMES[usize::from(ball.number() - 1)]
}
