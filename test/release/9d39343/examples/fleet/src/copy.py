# Databricks notebook source
table = dbutils.widgets.get("table")
spark.table(f"erp.public.{table}").write.mode("overwrite").saveAsTable(f"main.bronze.{table}")
