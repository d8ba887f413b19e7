# Small, but with something for every part of the page, and names that must stay text.
name: "Village </script><b>x 🙂"
duration: 8h
propagation: { model: suburban }
nodes:
  - { name: "</script><b>x", at: [57.70N, 11.97E], height: 25m, role: ROUTER, board: rak4631, power: usb }
  - { name: "=1+1", at: [200, 0] }
  - { name: "🙂 *a*|b @c", at: [0, 300], board: t-echo }
  - { name: shrine, at: [900, 700], game: game-node }
  - { name: home, count: 21, area: [2km, 1500m], players_percent: 70 }
traffic: { text_every: 1h }
events:
  - { at: 0, nodes: home-1, do: loss, loss_percent: 100 }
  - { at: 1s, nodes: home-2, do: text, to: home-1 }
  - { at: 5m, nodes: home-1, do: loss, loss_percent: 0 }
  - { at: 3h, nodes: home, percent: 30, do: power-off }
  - { at: 4h, nodes: home, percent: 30, do: power-on, over: 20m }
  - { at: 5h, nodes: home, do: traffic, text_every: 2m }
  - { at: 6h, nodes: home, do: traffic, text_every: 1h }
