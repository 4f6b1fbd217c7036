# The adapter has never seen this SOP, nor any about horses.
name: stable
description: Feeds, airs and restocks a horse stable.
context_needs: [trough.level, outside.temperature]
max_steps: 4

slots:
  last_stall: {type: string, ttl_s: 600}
  last_level: {type: number}
  invoice: {type: string}

events:
  gate_opened: {description: The paddock gate opens., say: The paddock gate is open.}
  gate_closed: {description: The paddock gate closes., say: The paddock gate is closed.}
  heater_fault: {description: The heater fails., say: The heater has stopped., priority: high}

tools:
  feed:
    description: Feed one horse.
    params:
      horse: {enum: [bella, jasper], aliases: {bella: [mare]}, ask: "Which horse?"}
      scoops: {type: integer, minimum: 1, maximum: 6, default: 2}
    mqtt: {topic: "stable/{horse}/feed", payload: {scoops: "{scoops}", call_id: "{call_id}"}}
    set: {last_stall: "{horse}"}
    say: Giving {horse} {scoops} scoops.

  set_shutter:
    description: Open or close the shutter. 0 is closed.
    params:
      percent: {type: integer, minimum: 0, maximum: 100, ask: "How far?"}
    mqtt: {topic: stable/shutter, payload: {percent: "{percent}"}}
    say: The shutter is moving to {percent} percent.

  start_fan:
    description: Start the fan.
    mqtt: {topic: stable/fan, payload: "ON"}
    say: The fan is running.

  fill_trough:
    description: Fill the trough with water.
    mqtt: {topic: stable/trough}
    say: Filling the trough.

  read_trough:
    description: Read how full the trough is.
    read: [trough.level]
    units: {trough.level: percent}
    set: {last_level: "{result.trough.level}"}

  write_board:
    description: Write a note on the notice board.
    params:
      note: {type: string, ask: "What shall I write?"}
    mqtt: {topic: "stable/board/{note}"}
    say: I wrote {note}.

  show_stalls:
    description: Show the stall camera on the screen.
    tags: [privacy]
    mqtt: {topic: stable/camera}
    say: Here are the stalls.

  upload_footage:
    description: Upload the night's footage.
    tags: [upload]
    mqtt: {topic: stable/upload}
    say: Uploading.

  call_vet:
    description: Send for the vet.
    tags: [location]
    inject: {where: state.location, token: secret.vet}
    mqtt: {topic: stable/vet}
    say: The vet is on the way.

  erase_diary:
    description: Erase the feeding diary.
    tags: [destructive]
    mqtt: {topic: stable/erase}
    say: The diary is erased.

  order_hay:
    description: Buy bales of hay.
    tags: [payment]
    params:
      bales: {type: integer, minimum: 1, maximum: 50, default: 10}
    inject: {account: session.user_id, price: state.hay.price}
    mqtt: {topic: stable/order}
    callback:
      timeout_s: 90
      ok: The merchant took the order.
      failed: The merchant refused the order.
      timeout: The merchant has not answered.
      set: {invoice: "{result.invoice}"}
    confirm: Buy {bales} bales at {price} each?
    say: I have sent the order.

redlines:
  - name: frost
    tools: [set_shutter]
    when: {args.percent: {gt: 0}}
    require: {state.outside.temperature: {gt: 0}}
    max_age_s: 60
    reason: I only open the shutter when I know that it is above freezing.

flows:
  - on: {origin: device-event, name: storm}
    when: {state.outside.temperature: {lt: 30}}
    steps:
      - {call: set_shutter, args: {percent: 0}}
      - say: A storm is coming, so I closed the shutter.

  - on: {origin: device-action, name: feed_button}
    steps:
      - {call: feed, args: {horse: "{action.data.horse}", scoops: "{action.data.scoops}"}}

  - on: {origin: device-event, name: hay_low}
    steps:
      - call: order_hay

  - on: {origin: user, phrases: [morning routine]}
    steps:
      - {call: set_shutter, args: {percent: 100}}
      - {call: feed, args: {horse: bella}}
      - say: Good morning.

  - on: {origin: system, name: started}
    steps:
      - call: start_fan
