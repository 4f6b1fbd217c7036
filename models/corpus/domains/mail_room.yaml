# Model-written.
name: mail_room
description: "Weighs, franks and sorts an office's post."
person: the post clerk
readings:
  scale.weight: {names: [the parcel weight, the scale], unit: grams, low: 0, high: 20000}
  meter.funds: {names: [the postage funds, the franking credit], unit: pounds, low: 0, high: 1000}
events:
  courier:
    description: A courier arrives.
    when: [the courier arrives, a van comes for the post]
    nouns: [a courier, a pickup]
  jam:
    description: The feeder jams.
    when: [an envelope jams, the feeder sticks]
    nouns: [a paper jam, a stuck envelope]
  ink_low:
    description: The ink runs low.
    when: [the ink runs low, the cartridge is nearly dry]
    nouns: [low ink, a fading cartridge]
  sack_full:
    description: A sack is full.
    when: [a sack fills, the bag is full]
    nouns: [a full sack, an overflowing bag]
tools:
  frank:
    description: Print postage.
    params: {service: {enum: [first, second, airmail]}}
    doing: [franking]
    ways:
      - args: {service: first}
        orders: [frank it first class, stamp it for next day]
        user: [this has to be there tomorrow, first class please]
      - args: {service: airmail}
        orders: [frank it airmail, stamp it for overseas]
        user: [this one's going to Peru, par avion]
      - orders: [frank this letter, print postage]
        user: [this needs a stamp, ready to post this one]
  address_label:
    description: Print an address label.
    params: {recipient: {type: string}}
    doing: [printing a label]
    ways:
      - orders: ["print a label for {Harbour Supplies}", "address it to {Nadia Karim}"]
        user: ["this goes to {the Leeds office}, label please", "I need a sticker for {accounts payable}", "make one out to {Tom Whitlock}", "{the tax office} is who it's for"]
  shred:
    description: Run the shredder.
    doing: [shredding]
    ways:
      - orders: [shred this, run the shredder]
        user: [destroy these papers, nobody should ever read this, turn it into confetti, this pile is confidential waste]
  seal:
    description: Seal the stacked envelopes.
    doing: [sealing envelopes]
    ways:
      - orders: [seal the envelopes, gum the flaps]
        user: [I'm not licking all these, stick them shut, close up this stack, glue them down please]
  locker:
    description: Open a parcel locker.
    params: {number: {type: integer, minimum: 1, maximum: 40}}
    doing: [opening a locker]
    ways:
      - args: {number: 8}
        orders: [open locker 8, release compartment eight]
        user: [her parcel's in eight, pop number 8]
      - orders: [open a locker, release a compartment]
        user: [someone's here to collect, I need to get a parcel out]
  weigh_item:
    description: Tell the parcel weight.
    reads: scale.weight
    doing: [checking the parcel weight]
    ways:
      - orders: [weigh the parcel, read the scale]
        user: [how heavy is this box, is this under two kilos, what's this envelope come to in grams, weight please]
  get_funds:
    description: Report the postage funds.
    reads: meter.funds
    doing: [checking the postage funds]
    ways:
      - orders: [check the postage funds, read the franking credit]
        user: [is there money on the meter, do we need a top-up, how much postage is left, meter balance]
none:
  - check my email
  - where is Frank
  - write a cover letter
  - how much do I weigh
  - track my shoes order
  - grate some cheese
  - staple these together
  - what's the postcode for the zoo
