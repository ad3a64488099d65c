# A sixth-floor laboratory, 36 × 18 m, with x to the east and y to the north.
#
#   ┌───────┬───────┬────────┬───────┬────────┬─────────┐
#   │  621  │  620  │Workshop│  619  │Washroom│ Lounge  │
#   ├───────┴───────┴────────┴───────┴────────┼─────────┤
#   │ Reading ┌───────┬╌╌╌╌╌╌╌╌┬─────────┐              │
#   │  area   │ Print │ Glass  │ Kitchen │       Lobby  ▌ lift
#   │         └───────┴╌╌╌╌╌╌╌╌┴─────────┘    ├─────────┤
#   ├───────┬──────┬──────┬─────────┬─────────┤  Robot  │
#   │  625  │ 624  │ 623  │ Meeting │   622   │   lab   │
#   └───────┴──────┴──────┴─────────┴─────────┴─────────┘
format: evolife-world/1
name: Demo lab
start: { at: [4, 2], facing: 90 }
otherStarts:
  - { at: [29.8, 2.8], facing: 0 } # By the charging dock

rooms:
  - { name: Room 625, floor: blue, outline: [[0, 0], [6, 0], [6, 5], [0, 5]] }
  - { name: Room 624, floor: green, outline: [[6, 0], [11, 0], [11, 5], [6, 5]] }
  - { name: Room 623, floor: blue, outline: [[11, 0], [16, 0], [16, 5], [11, 5]] }
  - { name: Meeting room, floor: red, outline: [[16, 0], [23, 0], [23, 5], [16, 5]] }
  - { name: Room 622, floor: green, outline: [[23, 0], [29, 0], [29, 5], [23, 5]] }
  - { name: Robot lab, floor: white, outline: [[29, 0], [36, 0], [36, 7.2], [29, 7.2]] }
  - { name: Reading area, floor: brown, outline: [[0, 7.2], [8, 7.2], [8, 11.6], [0, 11.6]] }
  - { name: Print room, floor: white, outline: [[8, 7.2], [13, 7.2], [13, 11.6], [8, 11.6]] }
  - { name: Glass office, floor: brown, outline: [[13, 7.2], [19, 7.2], [19, 11.6], [13, 11.6]] }
  - { name: Kitchen, floor: beige, outline: [[19, 7.2], [26.8, 7.2], [26.8, 11.6], [19, 11.6]] }
  - { name: Lobby, floor: beige, outline: [[29, 7.2], [36, 7.2], [36, 13.6], [29, 13.6]] }
  - { name: Room 621, floor: blue, outline: [[0, 13.6], [6, 13.6], [6, 18], [0, 18]] }
  - { name: Room 620, floor: green, outline: [[6, 13.6], [12, 13.6], [12, 18], [6, 18]] }
  - { name: Workshop, floor: black, outline: [[12, 13.6], [18, 13.6], [18, 18], [12, 18]] }
  - { name: Room 619, floor: blue, outline: [[18, 13.6], [24, 13.6], [24, 18], [18, 18]] }
  - { name: Washroom, floor: white, outline: [[24, 13.6], [29, 13.6], [29, 18], [24, 18]] }
  - { name: Lounge, floor: brown, outline: [[29, 13.6], [36, 13.6], [36, 18], [29, 18]] }

walls:
  # The outside
  - through: [[0, 7.2], [0, 0], [36, 0], [36, 7.2]]
  - { through: [[36, 7.2], [36, 13.6]], colour: beige }
  - through: [[36, 13.6], [36, 18], [0, 18], [0, 11.6]]
  - { through: [[0, 11.6], [0, 7.2]], colour: green }
  # The south rooms
  - through: [[0, 5], [29, 5]]
  - through: [[6, 0], [6, 5]]
  - through: [[11, 0], [11, 5]]
  - through: [[16, 0], [16, 5]]
  - through: [[23, 0], [23, 5]]
  - through: [[29, 0], [29, 18]]
  - through: [[29, 7.2], [36, 7.2]]
  # The middle block
  - through: [[13, 7.2], [8, 7.2], [8, 11.6], [13, 11.6], [13, 7.2]]
  - { through: [[13.09, 7.2], [18.91, 7.2]], material: glass, thickness: 0.06 }
  - { through: [[13.09, 11.6], [18.91, 11.6]], material: glass, thickness: 0.06 }
  - through: [[19, 7.2], [26.8, 7.2], [26.8, 11.6], [19, 11.6], [19, 7.2]]
  # The north rooms
  - through: [[0, 13.6], [36, 13.6]]
  - through: [[6, 13.6], [6, 18]]
  - through: [[12, 13.6], [12, 18]]
  - through: [[18, 13.6], [18, 18]]
  - through: [[24, 13.6], [24, 18]]

openings:
  - { from: [29, 8.6], to: [29, 12.2] }

doors:
  - { name: '625', from: [3.5, 5], to: [4.5, 5], closesBeyond: 6.5 }
  - { name: '624', from: [8, 5], to: [9, 5] }
  - { name: '623', from: [12, 5], to: [13, 5] }
  - { name: Meeting room, from: [17, 5], to: [18, 5] }
  - { name: '622', from: [24, 5], to: [25, 5] }
  - { name: Robot lab, from: [29, 5.2], to: [29, 6.2], colour: blue }
  - { name: Print room, from: [10, 7.2], to: [11, 7.2] }
  - { name: Glass office, from: [16.8, 7.2], to: [17.8, 7.2], colour: grey }
  - { name: Kitchen, from: [21, 7.2], to: [22, 7.2] }
  - { name: '621', from: [4, 13.6], to: [5, 13.6] }
  - { name: '620', from: [8.5, 13.6], to: [9.5, 13.6] }
  - { name: Workshop, from: [13, 13.6], to: [14, 13.6], colour: blue }
  - { name: '619', from: [20.5, 13.6], to: [21.5, 13.6] }
  - { name: Washroom, from: [25, 13.6], to: [26, 13.6] }
  - { name: Lounge, from: [30.5, 13.6], to: [31.5, 13.6] }

signs:
  - { text: Room 625, at: [0.06, 2.2], facing: 0, height: 0.3 }
  - { text: Room 625, at: [5.25, 5.06], facing: 90 }
  - { text: Room 624, at: [9.75, 5.06], facing: 90 }
  - { text: Room 623, at: [13.75, 5.06], facing: 90 }
  - { text: Meeting room, at: [18.9, 5.06], facing: 90 }
  - { text: Room 622, at: [25.75, 5.06], facing: 90 }
  - { text: Robot lab, at: [28.94, 6.95], facing: 180 }
  - { text: Print room, at: [11.8, 7.14], facing: 270 }
  - { text: Glass office, at: [18.94, 9.4], facing: 180, z: 1.6, height: 0.36 }
  - { text: Kitchen, at: [22.65, 7.14], facing: 270 }
  - { text: Reading area, at: [7.94, 9.4], facing: 180 }
  - { text: Floor 6, at: [35.94, 12.3], facing: 180, z: 1.7, height: 0.32 }
  - { text: Room 621, at: [3.25, 13.54], facing: 270 }
  - { text: Room 620, at: [10.25, 13.54], facing: 270 }
  - { text: Workshop, at: [14.75, 13.54], facing: 270 }
  - { text: Room 619, at: [22.25, 13.54], facing: 270 }
  - { text: Washroom, at: [26.8, 13.54], facing: 270 }
  - { text: Lounge, at: [32.15, 13.54], facing: 270 }

furniture:
  # Room 625
  - { kind: desk, at: [1.1, 4.57], facing: 270 }
  - { kind: office chair, at: [1.1, 3.9], facing: 90, colour: blue }
  - { kind: desk, at: [2.5, 0.43], facing: 90 }
  - { kind: office chair, at: [2.5, 1.1], facing: 270 }
  - { kind: cabinet, at: [5.67, 3.6], facing: 180 }
  - { kind: whiteboard, at: [5.67, 1.9], facing: 180 }
  - { kind: plant, at: [2.5, 4.65] }
  - { kind: plant, at: [5.6, 0.4] }
  - { kind: bin, at: [1.5, 0.27], facing: 90 }
  # Room 624
  - { kind: desk, at: [7.2, 0.43], facing: 90, colour: white }
  - { kind: office chair, at: [7.2, 1.1], facing: 270, colour: red }
  - { kind: desk, at: [9.8, 0.43], facing: 90, colour: white }
  - { kind: office chair, at: [9.8, 1.1], facing: 270 }
  - { kind: cabinet, at: [6.33, 3.4], facing: 0, colour: white }
  - { kind: plant, at: [10.6, 4.6] }
  # Room 623
  - { kind: desk, at: [15.57, 1.2], facing: 180, colour: brown }
  - { kind: office chair, at: [14.9, 1.2], facing: 0 }
  - { kind: desk, at: [15.57, 3.6], facing: 180, colour: brown }
  - { kind: office chair, at: [14.9, 3.6], facing: 0, colour: blue }
  - { kind: armchair, at: [11.52, 1.2], facing: 0, colour: beige }
  - { kind: lamp, at: [11.3, 0.35] }
  - { kind: bin, at: [15.73, 2.4], facing: 180, colour: blue }
  # Meeting room
  - { kind: table, at: [19.8, 2.3], facing: 90, colour: brown, size: { depth: 1.1, width: 2.8 } }
  - { kind: chair, at: [18.9, 1.45], facing: 90, colour: black }
  - { kind: chair, at: [19.8, 1.45], facing: 90, colour: black }
  - { kind: chair, at: [20.7, 1.45], facing: 90, colour: black }
  - { kind: chair, at: [18.9, 3.15], facing: 270, colour: black }
  - { kind: chair, at: [19.8, 3.15], facing: 270, colour: black }
  - { kind: chair, at: [20.7, 3.15], facing: 270, colour: black }
  - { kind: television, at: [22.71, 2.3], facing: 180 }
  - { kind: whiteboard, at: [16.33, 2.3], facing: 0 }
  - { kind: plant, at: [22.6, 4.6] }
  # Room 622
  - { kind: desk, at: [24.4, 0.43], facing: 90 }
  - { kind: office chair, at: [24.4, 1.1], facing: 270 }
  - { kind: desk, at: [27.4, 0.43], facing: 90 }
  - { kind: office chair, at: [27.4, 1.1], facing: 270, colour: red }
  - { kind: sofa, at: [28.47, 3.6], facing: 180, colour: grey }
  - { kind: cabinet, at: [23.33, 2.8], facing: 0, colour: brown }
  # Robot lab
  - { kind: charging dock, at: [29.18, 2.8], facing: 0 }
  - { kind: table, at: [32.5, 3.6], facing: 0, colour: white, size: { depth: 1, width: 2.2 } }
  - { kind: desk, at: [31, 0.43], facing: 90, colour: white }
  - { kind: office chair, at: [31, 1.1], facing: 270, colour: blue }
  - { kind: desk, at: [33.4, 0.43], facing: 90, colour: white }
  - { kind: office chair, at: [33.4, 1.1], facing: 270, colour: blue }
  - { kind: cabinet, at: [35.67, 2.6], facing: 180 }
  - { kind: cabinet, at: [35.67, 3.55], facing: 180 }
  - { kind: whiteboard, at: [33, 6.87], facing: 270 }
  - { kind: bin, at: [35.7, 6.9], facing: 180, colour: black }
  # Corridors
  - { kind: water cooler, at: [0.27, 6.1], facing: 0 }
  - { kind: bench, at: [21.5, 5.3], facing: 90 }
  - { kind: plant, at: [0.36, 13.24] }
  - { kind: bin, at: [17, 13.35], facing: 270, colour: green }
  # Reading area
  - { kind: bookshelf, at: [0.25, 7.9], facing: 0, colour: brown }
  - { kind: bookshelf, at: [0.25, 10.9], facing: 0, colour: brown }
  - { kind: armchair, at: [0.52, 9.4], facing: 0, colour: red }
  - { kind: lamp, at: [0.27, 8.68] }
  - { kind: coffee table, at: [4.6, 9.4], facing: 0 }
  - { kind: armchair, at: [4.6, 8.4], facing: 90, colour: green }
  - { kind: armchair, at: [4.6, 10.4], facing: 270, colour: green }
  - { kind: plant, at: [7.64, 11.1] }
  # Print room
  - { kind: printer, at: [10.5, 11.22], facing: 270 }
  - { kind: cabinet, at: [8.33, 9.4], facing: 0, colour: white }
  - { kind: counter, at: [12.62, 9.8], facing: 180, colour: grey }
  - { kind: bin, at: [11.2, 11.33], facing: 270, colour: blue }
  # Glass office
  - { kind: desk, at: [13.43, 9.4], facing: 0, colour: white }
  - { kind: office chair, at: [14.1, 9.4], facing: 180 }
  - { kind: plant, at: [13.4, 11.2] }
  - { kind: cabinet, at: [13.33, 7.9], facing: 0, colour: white }
  - { kind: armchair, at: [15.9, 11.08], facing: 270, colour: blue }
  - { kind: side table, at: [16.65, 11.28], facing: 270 }
  # Kitchen
  - { kind: fridge, at: [19.5, 11.18], facing: 270 }
  - { kind: counter, at: [20.7, 11.22], facing: 270 }
  - { kind: sink, at: [21.85, 11.28], facing: 270 }
  - { kind: counter, at: [23, 11.22], facing: 270 }
  - { kind: bin, at: [24.1, 11.33], facing: 270 }
  - { kind: vending machine, at: [26.35, 10.9], facing: 180 }
  - { kind: table, at: [24.4, 8.9], facing: 90, colour: white }
  - { kind: chair, at: [24, 8.2], facing: 90, colour: red }
  - { kind: chair, at: [24.8, 8.2], facing: 90, colour: red }
  - { kind: chair, at: [24, 9.6], facing: 270, colour: red }
  - { kind: chair, at: [24.8, 9.6], facing: 270, colour: red }
  - { kind: water cooler, at: [19.27, 8.6], facing: 0 }
  # Lobby
  - { kind: lift, at: [35.84, 10.4], facing: 180 }
  - { kind: plant, at: [35.6, 8.7] }
  - { kind: sofa, at: [32.6, 7.73], facing: 90, colour: blue }
  - { kind: side table, at: [33.9, 7.52], facing: 90 }
  - { kind: plant, at: [29.4, 7.6] }
  - { kind: bench, at: [34.3, 13.3], facing: 270 }
  # Room 621
  - { kind: desk, at: [1.3, 17.57], facing: 270 }
  - { kind: office chair, at: [1.3, 16.9], facing: 90 }
  - { kind: desk, at: [4.4, 17.57], facing: 270 }
  - { kind: office chair, at: [4.4, 16.9], facing: 90, colour: blue }
  - { kind: cabinet, at: [0.33, 14.8], facing: 0 }
  # Room 620
  - { kind: desk, at: [6.43, 16.4], facing: 0, colour: white }
  - { kind: office chair, at: [7.1, 16.4], facing: 180, colour: red }
  - { kind: desk, at: [11.57, 16.4], facing: 180, colour: white }
  - { kind: office chair, at: [10.9, 16.4], facing: 0 }
  - { kind: plant, at: [9, 17.6] }
  # Workshop
  - { kind: counter, at: [14, 17.62], facing: 270, colour: brown }
  - { kind: counter, at: [15.65, 17.62], facing: 270, colour: brown }
  - { kind: table, at: [16, 15.4], facing: 90, colour: beige }
  - { kind: cabinet, at: [12.33, 15.8], facing: 0 }
  - { kind: bin, at: [17.7, 17.7], facing: 270, colour: black }
  # Room 619
  - { kind: desk, at: [21, 17.57], facing: 270, colour: brown }
  - { kind: office chair, at: [21, 16.9], facing: 90 }
  - { kind: sofa, at: [18.53, 15.8], facing: 0, colour: green }
  - { kind: whiteboard, at: [23.67, 15.8], facing: 180 }
  # Washroom
  - { kind: toilet, at: [26, 17.58], facing: 270 }
  - { kind: toilet, at: [27.8, 17.58], facing: 270 }
  - { kind: sink, at: [28.68, 14.6], facing: 180 }
  - { kind: sink, at: [28.68, 15.6], facing: 180 }
  - { kind: bin, at: [24.27, 15.5], facing: 0 }
  # Lounge
  - { kind: sofa, at: [33.2, 17.47], facing: 270, colour: red }
  - { kind: coffee table, at: [33.2, 15.75], facing: 90, colour: black }
  - { kind: television, at: [33.9, 13.89], facing: 90 }
  - { kind: armchair, at: [35.48, 16], facing: 180, colour: beige }
  - { kind: lamp, at: [34.5, 17.7] }
  - { kind: vending machine, at: [29.45, 17], facing: 0, colour: blue }
