# Model-written.
name: laundromat
description: Runs a coin laundry's washer and dryer.
person: the customer
readings:
  washer.remaining: {names: [the time left on the wash, the cycle time], unit: minutes, low: 0, high: 90}
  card.credit: {names: [the card credit, the balance], unit: dollars, low: 0, high: 50}
events:
  wash_finished:
    description: The washer finishes.
    when: [the wash ends, the washer is done]
    nouns: [a finished wash, the end of the wash]
  dry_finished:
    description: The dryer finishes.
    when: [the dryer stops, the clothes are dry]
    nouns: [a finished dryer, the end of drying]
  unbalanced:
    description: The drum is off balance.
    when: [the drum wobbles, the load is lopsided]
    nouns: [an unbalanced load, drum wobble]
  lint_full:
    description: The lint trap fills.
    when: [the lint trap is full, fluff builds up]
    nouns: [a full lint trap, lint build-up]
tools:
  wash:
    description: Start a wash.
    params: {program: {enum: [delicate, normal, hot]}}
    doing: [starting a wash]
    ways:
      - args: {program: delicate}
        orders: [run a delicate wash, wash it gently]
        user: [it's silk so go easy, "these are my best woollens, careful cycle"]
      - args: {program: hot}
        orders: [run a hot wash, boil the sheets]
        user: [as hot as it goes for these nappies, hot cycle please]
      - orders: [start the washer, wash this load]
        user: ["clothes are in, off you go", these need cleaning]
  tumble:
    description: Run the dryer for some minutes.
    params: {minutes: {type: integer, minimum: 5, maximum: 90}}
    doing: [running the dryer]
    ways:
      - args: {minutes: 30}
        orders: [tumble for half an hour, run the dryer for 30 minutes]
        user: [thirty minutes of drying, "still damp, give them 30 more"]
      - orders: [run the dryer, dry the load]
        user: [these are still wet, tumble them please]
  extra_rinse:
    description: Add a rinse.
    doing: [adding a rinse]
    ways:
      - orders: [add a rinse, flush the load once more]
        user: [there's still soap in them, I put in too much powder, too many suds, one more go with clean water]
  abort_cycle:
    description: Stop the machine and drain it.
    doing: [stopping the machine]
    ways:
      - orders: [abort the cycle, stop and drain the drum]
        user: [my phone's in there, "oh no, I left a red sock in", stop stop stop, cancel the wash]
  get_remaining:
    description: Report the time left on the wash.
    reads: washer.remaining
    doing: [checking the time left on the wash]
    ways:
      - orders: [check how long the wash has left, report the cycle time]
        user: [are my clothes nearly done, have I got time for a coffee, how much longer, when can I unload]
  read_credit:
    description: Read the card credit.
    reads: card.credit
    doing: [reading the card credit]
    ways:
      - orders: [check the card credit, show the balance]
        user: [how much money have I got left, can I afford another load, what's on my card, am I out of funds]
none:
  - fold my shirts
  - how do I get wine out of cotton
  - wash the windows
  - when do you close
  - dry my hair
  - break a twenty for me
  - someone took my basket
  - iron these trousers
