# Model-written.
name: ticket_kiosk
description: Sells ferry tickets at a quayside kiosk.
person: the passenger
readings:
  sailing.wait: {names: [the time to the next sailing, the wait], unit: minutes, low: 0, high: 180}
  sailing.seats: {names: [the seats left, the free places], unit: seats, low: 0, high: 250}
events:
  boarding:
    description: Boarding opens.
    when: [boarding opens, the gangway goes down]
    nouns: [boarding, the gangway opening]
  delayed:
    description: The sailing is delayed.
    when: [the ferry is late, the sailing is held up]
    nouns: [a delay, a late boat]
  cancelled:
    description: The sailing is cancelled.
    when: [the ferry is cancelled, the sailing is called off]
    nouns: [a cancellation, a scrapped sailing]
  card_left:
    description: A card is left in the reader.
    when: [a card is left behind, someone forgets their card]
    nouns: [a forgotten card, a card in the reader]
tools:
  issue_ticket:
    description: Issue a ticket.
    params: {fare: {enum: [single, return]}}
    doing: [issuing a ticket]
    ways:
      - args: {fare: single}
        orders: [issue a single, print a one way ticket]
        user: [I'm not coming back, "just going over, one way"]
      - args: {fare: return}
        orders: [issue a return, print a round trip ticket]
        user: [there and back please, I'm coming home tonight so both ways]
      - orders: [issue a ticket, book a crossing]
        user: [I want to get to the island, one for the ferry]
  add_bikes:
    description: "Set the number of bicycles on the booking; 0 is none."
    params: {count: {type: integer, minimum: 0, maximum: 6}}
    doing: [booking bicycles]
    ways:
      - args: {count: 2}
        orders: [add two bikes, book 2 bicycles on]
        user: [we've got a pair of bikes, two cycles with us]
      - args: {count: 0}
        orders: [remove the bikes, take the bicycles off the booking]
        user: [we're leaving the bikes behind, no cycles after all]
  reprint:
    description: Print the last ticket again.
    doing: [reprinting]
    ways:
      - orders: [reprint the ticket, print a duplicate]
        user: [mine blew into the sea, it came out smudged, I've lost my copy, "same one again, it tore"]
  start_over:
    description: Clear the booking.
    doing: [clearing the booking]
    ways:
      - orders: [clear the booking, start over]
        user: [scrap all that, I've made a mess of this, back to the beginning, wipe it and let me try again]
  report_lost:
    description: Report lost property.
    params: {item: {type: string}}
    doing: [reporting lost property]
    ways:
      - orders: ["report {a green rucksack} as lost", "log {reading glasses} with lost property"]
        user: ["I left {my scarf} on the boat", "has anyone handed in {a toy rabbit}", "I can't find {a black wallet}", "{car keys} went missing on the crossing"]
  next_sailing:
    description: Tell the time to the next sailing.
    reads: sailing.wait
    doing: [checking the time to the next sailing]
    ways:
      - orders: [check the next departure, look up the wait]
        user: [when's the boat, have I just missed it, how long till we sail, is there time for chips]
  get_seats:
    description: Report the seats left.
    reads: sailing.seats
    doing: [checking the seats left]
    ways:
      - orders: [check the seats left, count the free places]
        user: [is it sold out, is there room for six of us, will I get on, how full is the next one]
none:
  - will I get seasick
  - book a hotel on the island
  - fix my bike
  - print my holiday photos
  - when's the next bus
  - is there a bar on board
  - how deep is the harbour
  - return these shoes
