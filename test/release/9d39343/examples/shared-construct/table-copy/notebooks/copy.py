# Databricks notebook source
source, target = dbutils.widgets.get("source"), dbutils.widgets.get("target")
spark.table(source).write.mode("overwrite").saveAsTable(target)
