# Databricks notebook source
from tabulate import tabulate

spark.catalog.setCurrentCatalog(dbutils.widgets.get("catalog"))
for region in ["emea", "amer", "apac"]:
    week = spark.table(f"gold.sales_{region}").orderBy("order_date", ascending=False).limit(7)
    print(region, tabulate(week.collect(), headers=week.columns), sep="\n")
