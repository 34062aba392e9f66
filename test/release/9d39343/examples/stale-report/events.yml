# The last writes to the table, before its source stops.
version: 1
events:
  - at: 2027-01-04T05:50:00Z
    table: shop.silver.orders
  - at: 2027-01-04T05:53:00Z
    table: shop.silver.orders
