# Databricks notebook source
print(f"Started by: {dbutils.widgets.get('cause')}")

# COMMAND ----------

# Overwriting makes the task safe to run twice, as the backup schedule will.
orders = spark.table("workspace.raw.orders").dropDuplicates(["order_id"])
orders.write.mode("overwrite").saveAsTable("workspace.sales.orders")
