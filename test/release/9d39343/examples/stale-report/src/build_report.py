# Databricks notebook source
print(f"Started by: {dbutils.widgets.get('cause')}")
spark.catalog.setCurrentCatalog(dbutils.widgets.get("catalog"))

# The backup schedule may run this on data that it has seen, so it overwrites and does not append.
daily = spark.table("silver.orders").groupBy("order_date").agg({"amount": "sum"})
daily.toDF("order_date", "amount").write.mode("overwrite").saveAsTable("gold.daily_sales")
