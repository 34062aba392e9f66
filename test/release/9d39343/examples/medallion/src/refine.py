from pyspark import pipelines

LANDING = spark.conf.get("landing")


def arrivals(folder):
    return spark.readStream.format("cloudFiles").option("cloudFiles.format", "json").load(LANDING + folder)


@pipelines.table
def orders():
    return arrivals("orders").where("order_id IS NOT NULL")


@pipelines.table
def customers():
    return arrivals("customers").where("customer_id IS NOT NULL")
