# Databricks notebook source
from shop import table

assert spark.table(table(dbutils.widgets.get("catalog"), "orders")).count() > 0
