testthat::test_check("chronoreg")
