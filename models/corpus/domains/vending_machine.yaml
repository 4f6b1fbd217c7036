# Model-written.
name: vending_machine
description: Sells snacks and drinks from a machine.
person: the customer
readings:
  coins.credit: {names: [the credit, the money inserted], unit: cents, low: 0, high: 500}
  cabinet.temperature: {names: [the cabinet temperature, the chiller], unit: degrees, low: 1, high: 20}
events:
  jam:
    description: An item sticks.
    when: [an item gets stuck, a spiral jams]
    nouns: [a jam, a stuck snack]
  sold_out:
    description: A row sells out.
    when: [a row sells out, a slot is empty]
    nouns: [a sell-out, an empty row]
  tilted:
    description: The machine is shaken.
    when: [someone shakes the machine, the cabinet is rocked]
    nouns: [tampering, shaking]
  coin_in:
    description: A coin is inserted.
    when: [a coin drops in, somebody pays]
    nouns: [a payment, an inserted coin]
tools:
  vend:
    description: Dispense from a numbered slot.
    params: {slot: {type: integer, minimum: 1, maximum: 60}}
    doing: [dispensing an item]
    ways:
      - args: {slot: 14}
        orders: [dispense slot 14, drop number fourteen]
        user: [I'll have 14, fourteen please]
      - args: {slot: 32}
        orders: [vend 32, release item thirty two]
        user: [gimme the one in 32, number thirty two looks good]
      - orders: [dispense an item, vend a snack]
        user: [I want to buy something, give me one of those]
  hot_drink:
    description: Make a hot drink.
    params: {drink: {enum: [coffee, tea, cocoa]}}
    doing: [making a drink]
    ways:
      - args: {drink: cocoa}
        orders: [make a cocoa, pour a hot chocolate]
        user: [something warm and chocolatey, cocoa for me]
      - args: {drink: coffee}
        orders: [make a coffee, pour an espresso]
        user: [I need a cup of joe, one americano]
  refund:
    description: Return the inserted money.
    doing: [returning the money]
    ways:
      - orders: [return the coins, refund the credit]
        user: [I want my money back, "changed my mind, cough it up", where's my change, give me back my dollar]
  jiggle:
    description: Turn the spiral to free a stuck item.
    doing: [freeing the item]
    ways:
      - orders: [free the stuck item, nudge the spiral]
        user: [my crisps are hanging there, it didn't fall, the bar's caught on the edge, give it another little turn]
  receipt:
    description: Print a receipt.
    doing: [printing a receipt]
    ways:
      - orders: [print a receipt, issue proof of purchase]
        user: [I need something for expenses, can I get that on paper, receipt please, got a slip for that]
  get_credit:
    description: Report the credit.
    reads: coins.credit
    doing: [checking the credit]
    ways:
      - orders: [show the credit, count the coins inserted]
        user: [how much have I put in, did it take my coin, what's my balance, have I paid enough]
  read_chiller:
    description: Read the cabinet temperature.
    reads: cabinet.temperature
    doing: [reading the cabinet temperature]
    ways:
      - orders: [check the chiller, read the cabinet temperature]
        user: [are the drinks cold, is the fridge bit working, how cool is it inside, cabinet temp]
none:
  - how many calories are in this
  - make me a sandwich
  - you should stock sushi
  - return my library book
  - where's the toilet
  - lend me a dollar
  - does it contain gluten
  - lower your prices
