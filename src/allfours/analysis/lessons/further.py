"""The lessons for someone who has played a game, on what the rest of the family adds."""

from typing import Final

from allfours.analysis.lessons.set_deals import Lesson, SetDeal, Step

_TRUMPING = (
    SetDeal(
        game="seven-up",
        yours="6H 5H 8D 4D 6C 3S",
        theirs="KH 3H TD KC 2C 7S",
        turned="7H",
        you_deal=True,
        opening="stand, TD",
        steps=(
            Step(
                "In Seven Up, Trinidad and most Pitch games, you may trump even when you could "
                "follow suit. Hearts are trump, and your diamonds cannot beat the 10♦. Take it.",
                "5H, 6H",
                "That hands North ten pips toward Game. A small trump makes them yours.",
            ),
        ),
        moral="Trump a trick that is worth having. A ten is the best prize in a plain suit.",
    ),
    SetDeal(
        game="seven-up",
        yours="QH 3S 8D 4D 6C 5C",
        theirs="JH 3H TD KC 2C 7S",
        turned="7H",
        you_deal=True,
        opening="stand, 7S",
        steps=(
            Step(
                "North leads the 7♠. You may follow or trump, but you may not throw another suit. "
                "What is this trick worth?",
                "3S",
                "The 7♠ counts for nothing. Keep the Q♥ for a ten, or for the jack.",
            ),
        ),
        moral="Let an empty trick go. While you hold a trump, no ten of theirs is safe.",
    ),
    SetDeal(
        game="seven-up",
        yours="JH 3S 8D 4D 6C 5C",
        theirs="AH 3H TD KC 2C 7S",
        turned="7H",
        you_deal=True,
        opening="stand, 7S",
        steps=(
            Step(
                "The same empty trick, but now your only trump is the jack. What happens to it if "
                "North leads the A♥ next?",
                "JH",
                "A trump lead must be followed, so the J♥ could be caught. Nobody plays after you "
                "now: bring it home.",
            ),
        ),
        moral="Jack is yours for good. With a bare jack, take the first trick that is safe.",
    ),
)

_PARTNER = (
    SetDeal(
        yours="TC 4C JH 7H 8S 3S",
        theirs="5C KH 2H 9D QS 6S, AC AH AD 8C 7S 4D, 3C 4H 3D QD TS 9S",
        turned="6H",
        you_deal=True,
        opening="stand, 5C, AC, 3C",
        steps=(
            Step(
                "With four, North is your partner, and your tricks count together. Hearts are "
                "trump. North's A♣ is winning, and you play last.",
                "TC",
                "The trick is your side's already. The 10♣ adds ten pips to it, and might be lost "
                "later.",
                then="AH, 4H",
            ),
            Step(
                "North leads the A♥, which nothing can beat. You have two trumps to choose from.",
                "JH",
                "Kept back, the jack may be caught. On your partner's ace it is safe.",
                then="2H, AD, 3D",
            ),
            Step(
                "Jack is yours. Now North leads the A♦, and you have no diamond. Do you need to "
                "trump?",
                "4C, 3S, 8S",
                "Your partner is winning it. Save the 7♥ for a trick of the other side's.",
                then="9D",
            ),
        ),
        moral="Put your tens and your jack on your partner's winners, and save your trumps for "
        "the other side's.",
    ),
    SetDeal(
        game="setback",
        yours="KD 8D 5D KS 7C 4H",
        theirs="9S 6S QD 8C 5H 3C, AH KH 2H TH 4S 9C, JC 6C 7D 3D 8S 7H",
        turned="",
        you_deal=True,
        opening="pass, bid 3, pass",
        steps=(
            Step(
                "Setback is Pitch with partners. North has bid 3, and you speak last. Your "
                "diamonds are fair. Who would you be taking the bid from?",
                "pass",
                "Your side has the bid already, and your cards will help North to make it.",
                then="AH",
            ),
        ),
        moral="Outbid your partner only with a much better hand, or when the score calls for it.",
    ),
)

_TRINIDAD = (
    SetDeal(
        game="trinidad",
        yours="AH KH 9D 4D 8C 3C 5H 7D QC",
        theirs="4S QD 8D TC 5C 6H 2C 3D 9S, 7S KD 2D 9C 4H 7C 2H AC 5S, AS KS 2S TD 6C 8H JC 5D 9H",
        turned="6S JH",
        you_deal=True,
        opening="beg",
        steps=(
            Step(
                "In Trinidad a point is a chalk, and the card that the dealer turns is the kick: "
                "an ace scores 1, a six 2 and a jack 3. You kicked a six, and East begs.",
                "run",
                "“Take one” gives them a chalk and keeps spades, and you have none. Run the pack, "
                "and you kick again too.",
            ),
        ),
        moral="A jack! That is 3 more, and hearts are trump. Each run is another kick, so it "
        "is worth more to the dealer here.",
    ),
    SetDeal(
        game="trinidad",
        yours="KH 5H 8D 4D 7C 3S",
        theirs="5D AH 2H 9C QS 6S, AD 4H KC 8C 7S 2D, JH 3D QD TC 9S 4S",
        turned="9H",
        you_deal=True,
        opening="stand, 5D, AD, JH",
        steps=(
            Step(
                "A trick is a lift, and play goes to the right. You may trump though you could "
                "follow suit. West has done just that, with the jack, and you play last.",
                "KH",
                {
                    "5H": "The 5♥ is under the jack. Only the K♥ can take it.",
                    "8D, 4D": "That lets West's jack get home for a chalk. The K♥ takes it.",
                },
            ),
        ),
        moral="Hang jack! Taking the other side's jack scores 3 at the count, in place of 1. So "
        "keep a high trump for it, and play your own only when it is safe.",
    ),
)

_DRAW = (
    SetDeal(
        game="ten-point",
        yours="AS KS JC BJ 3S QH 9H 7H 4D",
        theirs="4S 8S 2C 6C 9D KD 5H 8H TC, LJ 6S 3C 7C 2D 8D QD 4H KH, 5S JS 4C 8C QC 3D 6D 2H 6H",
        turned="",
        stock="7S 5C 9C 5D 2S KC 7D TD 9S AC QS 3H AD TS JD TH JH AH",
        opening="bid 7, pass, pass, pass",
        steps=(
            Step(
                "You won the bid in Ten-Point. Both jokers are always trumps, and so is the "
                "off-jack, the other jack of trump's colour. Which suit gives you five trumps?",
                "trump S",
                "With spades you have the ace, king and three, the joker, and the J♣ as off-jack.",
            ),
        ),
        moral="The others threw their plain cards and drew up to six. You, the bidder, picked up "
        "the rest of the stock and found the 10♠, which makes six trumps.",
    ),
    SetDeal(
        game="ten-point",
        yours="3H 8H 6C 9C KS 4S 7D 5D 2S",
        theirs="4H 9H 3C 7C QC 2D 8D 5S TS, AH KH QH JH 2H 4C KD 6S 9S, 5H BJ 5C TC 3D 9D QD 3S 7S",
        turned="",
        stock="6H 2C 4D 8S 7H 8C 6D JS JD LJ JC QS TH KC AC TD AD AS",
        you_deal=True,
        opening="pass, bid 7, pass",
        steps=(
            Step(
                "Your partner bids 7 of the ten points: High, Low, Jack, off-jack, each joker, the "
                "ten, and the three, which is worth three. Leave it to North, and watch the draw.",
                "pass",
                "Your hand is poor, and your side has the bid already.",
                then="trump H, AH, 5H",
            ),
            Step(
                "Your plain cards went, and you drew the off-jack and a joker. Only trumps are "
                "played. North's ace must win, so give it your most valuable one.",
                "3H",
                "The 3♥ is worth three points, and is too low ever to win a trick by itself.",
                then="4H, 2H, BJ",
            ),
            Step(
                "East plays the big joker. Trumps rank ace, king, queen, jack, off-jack, big "
                "joker, little joker, ten. Can you take it?",
                "JD",
                "Only the J♦, the off-jack, is above the big joker.",
                then="6H",
            ),
        ),
        moral="Two more points for your side. Feed your partner's sure tricks, and go over the "
        "other side's scoring trumps.",
    ),
)

FURTHER: Final = (
    Lesson("trumping", "Trumping when you could follow", "Which tricks are worth it.", _TRUMPING),
    Lesson("partner", "Playing with a partner", "Feed their tricks, trust their bid.", _PARTNER),
    Lesson("trinidad", "Trinidad: kick and hang", "Score on the turn, and hang jack.", _TRINIDAD),
    Lesson("draw", "The draw and jokers", "More trumps and more points, in Ten-Point.", _DRAW),
)
