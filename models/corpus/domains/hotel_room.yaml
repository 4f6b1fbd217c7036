# Model-written.
name: hotel_room
description: Takes a hotel guest's requests.
person: the guest
readings:
  bill.total: {names: [the room bill, the balance], unit: euros, low: 0, high: 2000}
  breakfast.wait: {names: [the wait for breakfast, the restaurant queue], unit: minutes, low: 0, high: 45}
events:
  checked_in:
    description: The guest checks in.
    when: [a guest checks in, someone takes the room]
    nouns: [a check-in, a new arrival]
  checked_out:
    description: The guest checks out.
    when: [the guest checks out, the room is vacated]
    nouns: [a check-out, a departure]
  knock:
    description: Someone knocks.
    when: [someone knocks, there's somebody at the door]
    nouns: [a knock, visitors at the door]
  parcel:
    description: A parcel reaches reception.
    when: [a parcel comes, reception gets a delivery]
    nouns: [a parcel, deliveries]
tools:
  bring:
    description: Have an item brought to the room.
    params: {item: {enum: [towels, pillow, iron]}}
    doing: [sending an item up]
    ways:
      - args: {item: towels}
        orders: [send up towels, bring fresh towels]
        user: [I've nothing to dry myself with, more towels please]
      - args: {item: iron}
        orders: [send up an iron, fetch an iron]
        user: [my shirt is all creased, any chance of an iron]
      - args: {item: pillow}
        orders: [bring a pillow, send another pillow]
        user: [I need something more under my head, one extra pillow]
  do_not_disturb:
    description: Turn the do-not-disturb sign on or off.
    params: {enabled: {type: boolean}}
    doing: [changing the door sign]
    ways:
      - args: {enabled: true}
        orders: [put up the do not disturb sign, keep staff away]
        user: ["I'm having a nap, no interruptions", nobody is to come in]
      - args: {enabled: false}
        orders: [take the sign down, clear do not disturb]
        user: [staff can knock again, "I'm up now, you can drop the privacy thing"]
  housekeeping:
    description: Ask for the room to be cleaned.
    doing: [calling housekeeping]
    ways:
      - orders: [have the room cleaned, send a cleaner]
        user: [this place is a mess, could someone make the bed, the bins are overflowing, I spilled coffee on the carpet]
  book_taxi:
    description: Order a taxi to the entrance.
    doing: [ordering a taxi]
    ways:
      - orders: [order a taxi, get a cab to the entrance]
        user: [I need a ride to the airport, can you get me a car, cab please, "I don't fancy walking, find me a driver"]
  message_reception:
    description: Send reception a message.
    params: {message: {type: string}}
    doing: [messaging reception]
    ways:
      - orders: ["tell reception {the shower drips}", "send {key card not working} to the front desk"]
        user: ["let the desk know {we arrive late}", "message downstairs, {thanks for the cake}", "pass on {my wife has the other key} to reception", "can you text the concierge {two for the tour}"]
  get_bill:
    description: Report the room bill.
    reads: bill.total
    doing: [checking the room bill]
    ways:
      - orders: [total up the bill, look up the balance]
        user: [how much do I owe, what's the damage so far, what have I spent here, my charges please]
  breakfast_queue:
    description: Tell the wait for breakfast.
    reads: breakfast.wait
    doing: [checking the wait for breakfast]
    ways:
      - orders: [check the restaurant queue, find out the wait for a table]
        user: [is breakfast busy, will I have to queue to eat, how long for a table, is it packed in the dining room]
none:
  - book me a flight
  - what's the wifi password
  - bring me a guitar
  - is the pool heated
  - I want a different room
  - clean my browser history
  - what's worth seeing in town
  - dry clean my suit
