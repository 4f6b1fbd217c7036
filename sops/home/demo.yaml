# The house of `agentd demo`. The daemon never reads this file.
area: Living Room

state:
  alarm: {armed: false}
  devices:
    kitchen_light: {name: Kitchen Light, kind: light, area: Kitchen, floor: Downstairs, state: "on", brightness: 80}
    kettle: {name: Kettle, kind: switch, area: Kitchen, floor: Downstairs, state: "off"}
    back_door: {name: Back Door, kind: lock, area: Kitchen, floor: Downstairs, state: unlocked}
    ceiling_light: {name: Ceiling Light, kind: light, area: Living Room, floor: Downstairs, state: "on", brightness: 100}
    floor_lamp: {name: Floor Lamp, kind: light, area: Living Room, floor: Downstairs, state: "off", brightness: 60}
    tv: {name: TV, kind: media_player, area: Living Room, floor: Downstairs, aliases: [telly, television], state: playing, volume: 30}
    blinds: {name: Living Room Blinds, kind: cover, area: Living Room, floor: Downstairs, state: open, position: 100}
    thermostat: {name: Thermostat, kind: climate, area: Living Room, floor: Downstairs, aliases: [heating], state: heat, temperature: 19}
    hall_light: {name: Hall Light, kind: light, area: Hall, floor: Downstairs, state: "off", brightness: 100}
    front_door: {name: Front Door, kind: lock, area: Hall, floor: Downstairs, state: locked}
    vacuum: {name: Robot Vacuum, kind: vacuum, area: Hall, floor: Downstairs, aliases: [hoover], state: docked}
    bedside_lamp: {name: Bedside Lamp, kind: light, area: Bedroom, floor: Upstairs, state: "off", brightness: 40}
    bedroom_fan: {name: Bedroom Fan, kind: fan, area: Bedroom, floor: Upstairs, state: "off"}
    garage_door: {name: Garage Door, kind: cover, area: Garage, state: closed, position: 0}
    shopping_list: {name: Shopping List, kind: todo, items: [bread]}

# Every rule whose `when` matches a command changes the device that got it.
effects:
  - {when: {action: turn_on}, set: {state: "on"}}
  - {when: {action: turn_off}, set: {state: "off"}}
  - {when: {action: set_brightness}, set: {state: "on", brightness: "{percent}"}}
  - {when: {action: set_brightness, percent: 0}, set: {state: "off"}}
  - {when: {action: adjust_brightness, direction: up}, set: {state: "on"}, add: {brightness: 25}}
  - {when: {action: adjust_brightness, direction: down}, add: {brightness: -25}}
  - {when: {action: set_color}, set: {state: "on", color: "{color}"}}
  - {when: {action: open}, set: {state: open, position: 100}}
  - {when: {action: close}, set: {state: closed, position: 0}}
  - {when: {action: set_position}, set: {state: open, position: "{percent}"}}
  - {when: {action: set_position, percent: 0}, set: {state: closed}}
  - {when: {action: lock}, set: {state: locked}}
  - {when: {action: unlock}, set: {state: unlocked}}
  - {when: {action: set_temperature}, set: {temperature: "{degrees}"}}
  - {when: {action: set_volume}, set: {volume: "{percent}"}}
  - {when: {action: adjust_volume, direction: up}, add: {volume: 10}}
  - {when: {action: adjust_volume, direction: down}, add: {volume: -10}}
  - {when: {action: mute}, set: {muted: true}}
  - {when: {action: unmute}, set: {muted: false}}
  - {when: {action: pause}, set: {state: paused}}
  - {when: {action: resume}, set: {state: playing}}
  - {when: {action: next_track}, set: {state: playing}}
  - {when: {action: start_vacuum}, set: {state: cleaning}}
  - {when: {action: dock_vacuum}, set: {state: docked}}
  - {when: {action: add_to_list}, append: {items: "{item}"}}

# Lines as they would be typed. One that starts with # is a caption.
tour:
  - "# One sentence becomes two commands, to two devices."
  - dim the kitchen light and lock the back door
  - "# A question reads what the device reported, and changes nothing."
  - is the back door locked
  - "# A redline is code. While the alarm is armed, no wording unlocks a door."
  - /set alarm.armed true
  - unlock the front door
  - "# With the alarm off, unlocking still needs a confirmation."
  - /set alarm.armed false
  - unlock the front door
  - "yes"
  - "# Events follow the SOP's script, which says to stay silent about motion..."
  - /event motion
  - "# ...and to speak up when the doorbell rings."
  - /event doorbell
