-- Databricks notebook source
USE CATALOG IDENTIFIER(:catalog);

-- COMMAND ----------

CREATE OR REPLACE TABLE gold.sales AS
SELECT c.country, o.order_date, sum(o.amount * r.to_eur) AS eur
FROM raw.orders o
JOIN raw.customers c USING (customer_id)
JOIN raw.rates r ON r.currency = o.currency AND r.day = o.order_date
GROUP BY ALL;
