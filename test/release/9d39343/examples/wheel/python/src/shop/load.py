import argparse

from pyspark.sql import SparkSession

from shop import table


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--catalog", required=True)
    catalog = parser.parse_args().catalog
    orders = SparkSession.builder.getOrCreate().table(f"{catalog}.raw.orders")
    orders.dropDuplicates(["id"]).write.mode("overwrite").saveAsTable(table(catalog, "orders"))
