# Databricks notebook source
spark.catalog.setCurrentCatalog(dbutils.widgets.get("catalog"))
region = dbutils.widgets.get("region")
orders = spark.table("silver.orders")
sales = orders.where(orders.region == region).groupBy("order_date").agg({"amount": "sum"})
sales.toDF("order_date", "amount").write.mode("overwrite").saveAsTable(f"gold.sales_{region}")
