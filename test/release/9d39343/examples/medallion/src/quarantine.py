# Databricks notebook source
spark.catalog.setCurrentCatalog(dbutils.widgets.get("catalog"))
orphans = spark.table("silver.orders").join(spark.table("silver.customers"), "customer_id", "left_anti")
orphans.write.mode("overwrite").saveAsTable("silver.orphaned_orders")
raise ValueError("Some orders have no customer; see silver.orphaned_orders")
