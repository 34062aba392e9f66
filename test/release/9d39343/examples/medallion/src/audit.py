# Databricks notebook source
spark.catalog.setCurrentCatalog(dbutils.widgets.get("catalog"))
orphans = spark.table("silver.orders").join(spark.table("silver.customers"), "customer_id", "left_anti")
dbutils.jobs.taskValues.set("orphans", orphans.count())
