# Model-written.
name: shooting_gallery
description: Runs a fairground's target stall.
person: the stallholder
readings:
  round.hits: {names: [the hit count, the targets hit], unit: hits, low: 0, high: 30}
  till.takings: {names: [the takings, the cash box], unit: pounds, low: 0, high: 900}
events:
  bullseye:
    description: The centre is hit.
    when: [someone hits the bullseye, a shot lands dead centre]
    nouns: [a bullseye, a perfect shot]
  token:
    description: A token is inserted.
    when: [a token goes in, a punter pays]
    nouns: [a token, a paid go]
  reach_over:
    description: Someone leans over the counter.
    when: [someone leans over the counter, a hand crosses the line]
    nouns: [a reach-over, cheating]
  out_of_corks:
    description: The corks run out.
    when: [the corks run out, the hopper is empty]
    nouns: [an empty hopper, no corks]
tools:
  ducks:
    description: Run or stop the moving ducks.
    params: {moving: {type: boolean}}
    doing: [switching the ducks]
    ways:
      - args: {moving: true}
        orders: [start the ducks, set the targets moving]
        user: [get them swimming, make the row go round]
      - args: {moving: false}
        orders: [stop the ducks, hold the targets still]
        user: [freeze them for the little one, park the birds]
  difficulty:
    description: Choose how hard the game is.
    params: {level: {enum: [easy, hard]}}
    doing: [setting the difficulty]
    ways:
      - args: {level: easy}
        orders: [make it easy, set beginner mode]
        user: ["she's only five, be kind", let this one win]
      - args: {level: hard}
        orders: [make it hard, set expert mode]
        user: [this fellow thinks he's a sniper, "too many winners, toughen it"]
      - orders: [change the difficulty, pick another level]
        user: [this setting's not right, different level please]
  stand_targets:
    description: Stand the fallen targets up.
    doing: [resetting the targets]
    ways:
      - orders: [stand the targets up, reset the range]
        user: [next customer, they're all knocked flat, pop them back up, ready it for another go]
  drop_prize:
    description: Release a prize.
    doing: [releasing a prize]
    ways:
      - orders: [release a prize, drop a teddy]
        user: [we have a winner, give the lady her bear, he's earned a toy, hand out the reward]
  jingle:
    description: Play the organ tune.
    doing: [playing the tune]
    ways:
      - orders: [play the jingle, start the organ]
        user: [draw a crowd, "it's dead here, make some noise", "roll up, roll up", let's have the music]
  get_hits:
    description: Report the hit count.
    reads: round.hits
    doing: [checking the hit count]
    ways:
      - orders: [count the hits, check the tally]
        user: [how many did she knock down, did he win, what's the kid's score, tally please]
  takings:
    description: Tell the takings.
    reads: till.takings
    doing: [checking the takings]
    ways:
      - orders: [total the takings, check the cash box]
        user: [how much have we made, is it a good night for money, have we covered the pitch fee, what's in the till]
none:
  - feed the ducks
  - get me some candyfloss
  - start the big wheel
  - shoot a video
  - when does the fair move on
  - drop the subject
  - who won the Nobel prize
  - fix the tent flap
