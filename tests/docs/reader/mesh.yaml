nodes:
  - { name: resident, count: 20, area: 2km }
