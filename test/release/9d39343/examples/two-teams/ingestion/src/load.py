# Databricks notebook source
folder = dbutils.widgets.get("folder")
table = dbutils.widgets.get("table")
spark.sql(f"COPY INTO {table} FROM '{folder}' FILEFORMAT = JSON COPY_OPTIONS ('mergeSchema' = 'true')")
