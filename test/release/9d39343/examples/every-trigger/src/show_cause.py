# Databricks notebook source
print(dbutils.widgets.get("cause"), dbutils.widgets.get("detail"))
