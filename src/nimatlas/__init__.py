"""nimatlas"""
