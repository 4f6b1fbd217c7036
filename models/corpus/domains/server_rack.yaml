# Model-written.
name: server_rack
description: Manages power and cooling in a server rack.
person: the technician
readings:
  inlet.temperature: {names: [the inlet temperature, the intake air], unit: degrees, low: 15, high: 45}
  ups.runtime: {names: [the UPS runtime, the backup time], unit: minutes, low: 0, high: 90}
events:
  mains_lost:
    description: Mains power fails.
    when: [the power goes out, mains fails]
    nouns: [a power cut, an outage]
  mains_restored:
    description: Mains power returns.
    when: [the power comes back, mains is restored]
    nouns: [restored power, the end of an outage]
  disk_failed:
    description: A drive fails.
    when: [a disk dies, the array degrades]
    nouns: [a failed drive, disk failures]
  door_forced:
    description: The rack is opened with no badge.
    when: [the door is forced, someone breaks into the rack]
    nouns: [a break-in, a forced door]
tools:
  power_cycle:
    description: Switch an outlet off and on again.
    params: {outlet: {type: integer, minimum: 1, maximum: 24}}
    doing: [cycling an outlet]
    ways:
      - args: {outlet: 6}
        orders: [power cycle outlet 6, reboot socket six]
        user: [the box on 6 has hung, bounce number six]
      - args: {outlet: 19}
        orders: [cycle outlet nineteen, restart port 19]
        user: [kick 19, "nineteen is frozen, off and on again"]
      - orders: [power cycle a server, reboot an outlet]
        user: [one of them has locked up, give it a hard reset]
  fan_profile:
    description: Choose how hard the fans run.
    params: {profile: {enum: [silent, auto, max]}}
    doing: [setting the fans]
    ways:
      - args: {profile: max}
        orders: [run the fans flat out, set cooling to max]
        user: [all the airflow you've got, full blast]
      - args: {profile: silent}
        orders: [set the fans to silent, hush the fans]
        user: [I can't hear myself think, "it sounds like a jet engine, tone it down"]
  beacon:
    description: Blink the locator light.
    doing: [blinking the locator]
    ways:
      - orders: [blink the locator, flash the beacon]
        user: [which cabinet are you, I can't find the rack, show yourself, give me the blue light]
  snapshot_volumes:
    description: Back up the storage now.
    doing: [backing up]
    ways:
      - orders: [take a backup, snapshot the volumes]
        user: [save everything before I break it, I want a restore point, make a safety copy, back it all up]
  open_ticket:
    description: File a ticket.
    params: {summary: {type: string}}
    doing: [filing a ticket]
    ways:
      - orders: ["file a ticket for {loose fibre in bay two}", "open a case titled {replace rail kit}"]
        user: ["raise {noisy power supply} with support", "ticket this, {labels are missing}", "report {switch fan rattles} to the helpdesk", "we should log {cable tray sagging} as an issue"]
  get_inlet_temp:
    description: Report the inlet temperature.
    reads: inlet.temperature
    doing: [checking the inlet temperature]
    ways:
      - orders: [check the inlet temperature, read the intake probe]
        user: [is the rack running hot, how's the cold aisle, are the boxes cooking, thermals]
  ups_runtime:
    description: Tell the UPS runtime.
    reads: ups.runtime
    doing: [checking the UPS runtime]
    ways:
      - orders: [check the UPS runtime, report the backup time]
        user: [how long can we last on battery, what's left in the ups, could we ride out a blackout, minutes of reserve]
none:
  - reset my password
  - why is the website slow
  - buy a train ticket
  - install the new kernel
  - back up the truck
  - what's our IP address
  - restart my career
  - tidy these cables
